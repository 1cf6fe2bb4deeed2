"""Importing this registers each kind with reasoning-gym, under its own name and with a curriculum."""

from dataclasses import dataclass, field, make_dataclass
from typing import Any, ClassVar

from fastgrid.core.errors import whole_number
from fastgrid.core.extras import missing_extra
from fastgrid.core.kinds import KINDS, declaration
from fastgrid.core.steps import LEVELS
from fastgrid.tasks.dataset import Dataset
from fastgrid.tasks.language import prompt, score

try:
    from reasoning_gym.coaching import BaseCurriculum, RangeAttributeDefinition
    from reasoning_gym.factory import ProceduralDataset, register_dataset
except ImportError as error:
    raise ImportError(str(missing_extra(__name__, "reasoning-gym"))) from error


@dataclass
class Config:
    """A kind's own config also has the options of its generator. Levels go from 0, easy, to 3, expert."""

    kind: ClassVar[str]
    min_side: int = 6
    max_side: int = 10
    min_level: int = 0
    max_level: int = 1
    split: str = "train"
    seed: int | None = None
    size: int = 500
    """How many entries there are."""

    def validate(self) -> None:
        whole_number(self.max_side, "max_side", whole_number(self.min_side, "min_side", 1))
        whole_number(
            self.max_level, "max_level", whole_number(self.min_level, "min_level", 0), len(LEVELS) - 1
        )


class PuzzleDataset(ProceduralDataset):
    category = "games"

    def __init__(self, config: Config) -> None:
        super().__init__(config=config, seed=config.seed, size=config.size)
        sides = range(config.min_side, config.max_side + 1)
        levels = LEVELS[config.min_level : config.max_level + 1]
        options = {option.name: getattr(config, option.name) for option in declaration(config.kind).options}
        self._puzzles = Dataset(config.kind, sides, levels, self.seed, config.split, **options)

    def __getitem__(self, idx: int) -> dict[str, Any]:
        puzzle, config = self._puzzles[idx], self.config
        record = puzzle.as_record()
        difficulty = {
            "side": [config.min_side, config.max_side],
            "level": [config.min_level, config.max_level],
        }
        return {
            "question": prompt(puzzle),
            "answer": "\n".join(record.pop("solution")),
            "metadata": {
                "source_dataset": config.kind,
                "source_index": idx,
                "puzzle": record,
                "difficulty": difficulty,
            },
        }

    def score_answer(self, answer: str | None, entry: dict[str, Any]) -> float:
        return score(entry["metadata"]["puzzle"], answer)


class Curriculum(BaseCurriculum):
    config_class: ClassVar[type[Config]]

    def __init__(self) -> None:
        super().__init__(type(self).__name__, self.config_class)
        for name, levels, description in (
            ("side", [6, 8, 10, 15, 20], "The size of the square grid"),
            ("level", list(range(len(LEVELS))), "How hard the reasoning gets, from easy to expert"),
        ):
            bounds = {"lower_field_name": f"min_{name}", "upper_field_name": f"max_{name}"}
            self._define_attributes(
                RangeAttributeDefinition(name=name, levels=levels, description=description, **bounds)
            )


def _register(kind: str, name: str) -> None:
    """The classes become names of this module, such as `NurikabeConfig`, so that pickle finds them."""
    fields = [(option.name, Any, field(default=None)) for option in declaration(kind).options]
    config = make_dataclass(f"{name}Config", fields, bases=(Config,), namespace={"kind": kind})
    curriculum = type(f"{name}Curriculum", (Curriculum,), {"config_class": config})
    for cls in (config, curriculum):
        cls.__module__, globals()[cls.__name__] = __name__, cls
    register_dataset(kind, PuzzleDataset, config, curriculum)


for _kind, _name in KINDS.items():
    _register(_kind, _name)
