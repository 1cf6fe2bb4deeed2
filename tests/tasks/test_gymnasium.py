from copy import deepcopy

import gymnasium
import numpy as np
import pytest
from engine.oracle import small_puzzles
from gymnasium.utils.env_checker import check_env, data_equivalence

import fastgrid as fg
import fastgrid.tasks.gymnasium

NONOGRAM, NURIKABE = "fastgrid/Nonogram-v0", "fastgrid/Nurikabe-v0"
CASES = pytest.mark.parametrize(
    ("name", "options"),
    [
        (NONOGRAM, {"size": "6x5", "difficulty": "easy", "pool": 50}),
        (NONOGRAM, {"size": 5, "colours": 3, "pool": 50}),
        (NURIKABE, {"size": 6, "pool": 50}),
    ],
)


def puzzle_of(observation):
    if "clues" in observation:
        return fg.Nurikabe(observation["clues"])
    lines = (observation[key].tolist() for key in ("rows", "columns"))
    return fg.Nonogram(*([[run for run in clue if np.any(run)] for clue in side] for side in lines))


@CASES
@pytest.mark.filterwarnings("error")
def test_gymnasium_accepts_it(name, options):
    check_env(gymnasium.make(name, **options).unwrapped)


@CASES
@pytest.mark.parametrize("reward", ["sparse", "dense"])
def test_the_observed_puzzle_is_won_by_its_solution(name, options, reward):
    env = gymnasium.make(name, reward=reward, **options)
    observation, info = env.reset(seed=1)
    solution, rewards = fg.solve(puzzle_of(observation)).solutions[0], []
    values, cells = env.action_space.n // solution.size, np.flatnonzero(observation["grid"] < 0)
    for cell in cells:
        assert ((observation["grid"].ravel() < 0) == info["action_mask"].reshape(-1, values).T).all()
        action = cell * values + solution.flat[cell]
        observation, gain, ended, cut_off, info = env.step(action)
        assert (ended, info["is_success"], cut_off) == (cell == cells[-1], ended, False)
        assert ended or env.step(action)[1:3] == (0, False)
        rewards.append(gain)
    assert (observation["grid"] == solution).all() and sum(rewards) == pytest.approx(1)
    assert np.count_nonzero(rewards) == (len(cells) if reward == "dense" else 1)


@pytest.mark.parametrize("name", [NONOGRAM, NURIKABE])
def test_a_move_ends_the_episode_just_if_no_solution_has_it(name):
    random, ambiguous = np.random.default_rng(1), 0
    for puzzle, solutions in small_puzzles(name[9:-3].lower(), 3, 120):
        if not len(solutions):
            with pytest.raises(fg.InputError, match="no solution"):
                gymnasium.make(name, puzzles=[puzzle])
            continue
        env, ambiguous = gymnasium.make(name, puzzles=[puzzle]), ambiguous + (len(solutions) > 1)
        for _ in range(4):
            env.reset()
            left, ended = solutions.reshape(len(solutions), -1), False
            for cell in random.permutation(left.shape[1]):
                value = random.choice(left[:, cell]) ^ (random.random() < 0.1)
                observation, reward, ended, _, _ = env.step(2 * cell + value)
                left = left[left[:, cell] == value]
                assert ended == (not len(left) or observation["grid"].min() >= 0)
                assert reward == (ended and len(left) > 0)
                if ended:
                    break
            assert ended
    assert ambiguous > 5


@CASES
def test_a_vector_steps_as_single_environments_do(name, options):
    envs, random = gymnasium.make_vec(name, 8, reward="dense", **options), np.random.default_rng(1)
    puzzles = envs._boards.pool.puzzles

    def single(index):
        env = gymnasium.make(name, puzzles=puzzles[index], reward="dense")
        return env, (env.reset()[0], 0, False, False)

    singles, over = [single(index)[0] for index in envs.reset(seed=1)[1]["puzzle"]], [False] * 8
    for _ in range(25):
        actions = random.integers(envs.single_action_space.n, size=8)
        observations, *rest, info = envs.step(actions)
        assert observations in envs.observation_space
        for at, action in enumerate(actions):
            singles[at], outcome = (
                single(info["puzzle"][at]) if over[at] else (singles[at], singles[at].step(action))
            )
            assert data_equivalence(outcome[0], {key: array[at] for key, array in observations.items()})
            assert list(outcome[1:4]) == [array[at] for array in rest]
        over = rest[1] | rest[2]


@pytest.mark.parametrize(("name", "options"), [(NONOGRAM, {}), (NURIKABE, {"style": "packed"})])
def test_a_seed_fixes_a_run_of_many_distinct_puzzles(name, options):
    def run(seed):
        envs.reset(seed=seed)
        envs.action_space.seed(0)
        return [envs.step(envs.action_space.sample())[0] for _ in range(20)]

    envs = gymnasium.make_vec(name, 300, **options)
    first = run(1)
    assert not data_equivalence(first, run(2)) and data_equivalence(first, run(1))
    assert len({clues.tobytes() for seen in first for clues in seen.get("rows", seen.get("clues"))}) >= 1000


def test_a_stuck_agent_is_cut_off():
    env = gymnasium.make(NONOGRAM, puzzles=fg.Nonogram.from_grid(["##"]))
    env.reset()
    assert [env.step(1)[2:4] for _ in range(4)] == [(False, False)] * 3 + [(False, True)]
    with pytest.warns(UserWarning, match="call reset"):
        assert env.step(3)[1:3] == (0, True)


def test_a_small_size_has_all_its_puzzles():
    assert 1 < len(set(gymnasium.make_vec(NONOGRAM, 100, size=2).reset()[1]["puzzle"])) <= 14


@CASES
def test_frames_show_the_moves_and_keep_their_size(name, options):
    envs = gymnasium.make_vec(name, 6, render_mode="rgb_array", **options)
    _, info = envs.reset(seed=1)
    before, twin = np.array(envs.render()), deepcopy(envs)
    _, _, ended, _, _ = envs.step(info["action_mask"].argmax(axis=1))
    assert ((np.array(envs.render()) != before).any(axis=(1, 2, 3)) == ~ended).all()
    assert (np.array(twin.render()) == before).all()


def test_bad_input_is_refused():
    mixed = [fg.Nonogram.from_grid(["#"]), fg.Nonogram.from_grid(["##"])]
    for arguments in (
        {"reward": "lots"},
        {"puzzles": []},
        {"puzzles": mixed},
        {"puzzles": mixed[0], "size": 3},
    ):
        with pytest.raises(fg.InputError):
            gymnasium.make(NONOGRAM, **arguments)
    with pytest.raises(fg.InputError, match="not a nurikabe"):
        gymnasium.make(NURIKABE, puzzles=mixed)
    envs = gymnasium.make_vec(NONOGRAM, 2, puzzles=mixed[:1])
    envs.reset()
    for actions in ([0, 2], [-1, 0], [0], [0.0, 1.0]):
        with pytest.raises(fg.InputError, match="from 0 to 1"):
            envs.step(actions)
