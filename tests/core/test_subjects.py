import pytest

from fastgrid.core.subjects import subject_named

SUBJECTS = {
    "elf": ["Elf", "Man elf", "Woman elf: medium-dark skin tone", "person-elf", "man-elf-tone2"],
    "person-running": ["Man running", "Woman running light skin tone facing right"],
    "man": ["Man", "Man dark skin tone curly hair", "man-beard"],
    "family": ["Family", "family-man-woman-girl-boy"],
    "person-holding-hands": ["Two men holding hands", "woman-and-man-holding-hands-light-skin-tone"],
    "heart": ["Heart", "Light blue heart"],
    "horses-head": ["Horse's head", "horse\u2019s_head"],
    "traffic-light": ["Traffic light"],
    "man-and-woman": ["Man and woman"],
    "sprite-2": ["Sprite 2"],
    "bär": ["Bär", "Ba\u0308r"],
}


@pytest.mark.parametrize("subject", SUBJECTS)
def test_titles_and_variants_have_one_subject(subject):
    assert {subject_named(title) for title in [subject, *SUBJECTS[subject]]} == {subject}
