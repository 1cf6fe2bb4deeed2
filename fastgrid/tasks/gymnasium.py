"""Gymnasium environments. Importing this registers one for each kind, such as `fastgrid/Nurikabe-v0`."""

from functools import cache
from reprlib import repr as short
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import ImageOps

from fastgrid.core.drawing.scene import PAPER, scene_of
from fastgrid.core.errors import InputError, whole_number
from fastgrid.core.extras import missing_extra
from fastgrid.core.kinds import KINDS
from fastgrid.render import raster, text
from fastgrid.render.fonts import Font
from fastgrid.tasks import pools
from fastgrid.tasks.boards import Boards, Flags
from fastgrid.tasks.dataset import Size, sides_of

try:
    import gymnasium
    from gymnasium.spaces import Box, Dict, Discrete
    from gymnasium.vector import AutoresetMode, VectorEnv
    from gymnasium.vector.utils import batch_space
except ImportError as error:
    raise ImportError(str(missing_extra(__name__, "gymnasium"))) from error

Arrays = dict[str, Any]

_RENDERING: dict[str, Any] = {"render_modes": ["ansi", "rgb_array"], "render_fps": 4}
_CELL_PIXELS = 32


class PuzzleVectorEnv(VectorEnv):
    """Many of `PuzzleEnv`, stepped as arrays. One whose episode has ended is reset by the next step."""

    metadata = _RENDERING | {"autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(
        self,
        kind: str,
        num_envs: int = 1,
        size: Size | None = None,
        *,
        puzzles: Any = None,
        pool: int | None = None,
        pool_seed: int = 0,
        reward: str = "sparse",
        render_mode: str | None = None,
        max_episode_steps: int | None = None,
        **options: Any,
    ) -> None:
        if render_mode not in (None, *_RENDERING["render_modes"]):
            raise InputError(f'the render_mode must be "ansi" or "rgb_array", not {short(render_mode)}')
        if reward not in ("sparse", "dense"):
            raise InputError(f'the reward must be "sparse" or "dense", not {short(reward)}')
        self.num_envs, self.render_mode = whole_number(num_envs, "num_envs", 1), render_mode
        limit = None if max_episode_steps is None else whole_number(max_episode_steps, "max_episode_steps", 1)
        if puzzles is None:
            made = pools.generated(kind, 10 if size is None else size, pool, pool_seed, options)
        elif options or pool is not None:
            raise InputError(f"{min(options, default='pool')} is for generated puzzles, not for your own")
        else:
            made = pools.of_puzzles(kind, puzzles)
        height, width = made.starts.shape[1:]
        if size is not None and sides_of(size) != (width, height):
            raise InputError(f"the size is {short(size)}, but the puzzles are {width}x{height}")
        self._boards = Boards(made, self.num_envs, reward == "dense", limit)
        self._is_reset = False
        spaces = {"grid": Box(-1, made.values - 1, (height, width), np.int8)}
        for key, clues in made.clues.items():
            spaces[key] = Box(*made.bounds(key), clues.shape[1:], clues.dtype.type)
        self.single_observation_space = Dict(dict[str, Any](spaces))
        self.single_action_space = Discrete(height * width * made.values)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)

    def reset(self, *, seed: int | None = None, options: Arrays | None = None) -> tuple[Arrays, Arrays]:
        super().reset(seed=seed)
        if seed is not None:
            self._boards.forget_deck()
        chosen = np.arange(self.num_envs)
        if self._is_reset and options and "reset_mask" in options:
            chosen = chosen[np.asarray(options["reset_mask"], np.bool_)]
        self._boards.deal(chosen, self.np_random)
        self._is_reset = True
        return self._boards.observe(), self._info(np.zeros(self.num_envs, np.bool_))

    def step(self, actions: Any) -> tuple[Arrays, NDArray[np.float64], Flags, Flags, Arrays]:
        if not self._is_reset:
            raise gymnasium.error.ResetNeeded("call reset before step")
        over = np.flatnonzero(self._boards.over)
        rewards, ended, cut_off, won = self._boards.play(actions)
        if over.size:
            self._boards.deal(over, self.np_random)
        return self._boards.observe(), rewards, ended, cut_off, self._info(won)

    def action_masks(self) -> Flags:
        return self._boards.masks != 0

    def render(self) -> Any:
        return None if self.render_mode is None else tuple(map(self._frame, range(self.num_envs)))

    def _info(self, won: Flags) -> Arrays:
        info = {
            "action_mask": self._boards.masks.copy(),
            "puzzle": self._boards.dealt.copy(),
            "is_success": won,
        }
        return info | {f"_{key}": np.ones(self.num_envs, np.bool_) for key in info}

    def _frame(self, board: int) -> Any:
        puzzle, grid = self._boards.pool.puzzles[self._boards.dealt[board]], self._boards.grids[board]
        if self.render_mode == "ansi":
            return text.draw(puzzle, grid) + "\n"
        image = raster.image(scene_of(puzzle, grid, _font().digit), "", _font(), _CELL_PIXELS)
        # Clues take more room in some puzzles than in others, but the frames of a film have one size.
        size = _CELL_PIXELS * (puzzle.width + 4), _CELL_PIXELS * (puzzle.height + 4)
        return np.array(ImageOps.pad(image.convert("RGB"), size, color=PAPER))


class PuzzleEnv(gymnasium.Env[Arrays, Any]):
    """An agent decides one cell at each step. It takes the arguments of `PuzzleVectorEnv`.

    - Observation: `grid`, with -1 for undecided, and the clues under their record's keys, as `Batch.clues`.
    - Action: (row × width + column) × values + value. `info["action_mask"]` has those of undecided cells.
    - End: a move that no solution has, or the last cell. A move that repeats a mark changes nothing.
    - Reward: 1 for the whole puzzle. It comes at the end if "sparse", and in equal parts if "dense".
    """

    metadata = _RENDERING

    def __init__(self, kind: str, size: Size | None = None, **arguments: Any) -> None:
        self._one = PuzzleVectorEnv(kind, 1, size, **arguments)
        self.render_mode = self._one.render_mode
        self.observation_space = self._one.single_observation_space
        self.action_space = self._one.single_action_space

    def reset(self, *, seed: int | None = None, options: Arrays | None = None) -> tuple[Arrays, Arrays]:
        super().reset(seed=seed)
        if seed is not None:
            self._one._boards.forget_deck()
        self._one._boards.deal(np.zeros(1, np.intp), self.np_random)
        return self._observe(), self._info(False)

    def step(self, action: Any) -> tuple[Arrays, float, bool, bool, Arrays]:
        if self._one._boards.over[0]:
            gymnasium.logger.warn("no episode is under way, so the step does nothing; call reset")
            return self._observe(), 0.0, True, False, self._info(False)
        reward, ended, cut_off, won = self._one._boards.play([action])
        return self._observe(), reward.item(), ended.item(), cut_off.item(), self._info(won.item())

    def action_masks(self) -> Flags:
        mask: Flags = self._one.action_masks()[0]
        return mask

    def render(self) -> Any:
        return None if self.render_mode is None else self._one._frame(0)

    def _observe(self) -> Arrays:
        return {key: array[0] for key, array in self._one._boards.observe().items()}

    def _info(self, won: bool) -> Arrays:
        boards = self._one._boards
        return {"action_mask": boards.masks[0].copy(), "puzzle": int(boards.dealt[0]), "is_success": won}


@cache
def _font() -> Font:
    return Font(None)


for _kind, _name in KINDS.items():
    gymnasium.register(
        f"fastgrid/{_name}-v0",
        f"{__name__}:PuzzleEnv",
        vector_entry_point=f"{__name__}:PuzzleVectorEnv",
        kwargs={"kind": _kind},
    )
