"""Quarry learns tile maps from examples, generates new ones, and proves that they can be played.

Start with `learn` and `Model.generate`, `check`, `solve` or `match`. Maps may be NumPy arrays, and
boards NetworkX graphs. `quarry.env` has the chase as a PettingZoo environment.

The same seed gives the same bytes as the command does. Any thread may call at any time.
"""

from ._call import call as call
from ._errors import CancelledError as CancelledError
from ._errors import ImpossibleError as ImpossibleError
from ._errors import InputError as InputError
from ._errors import LimitError as LimitError
from ._errors import QuarryError as QuarryError
from ._protocol import *  # noqa: F403
from ._values import BoardLike as BoardLike
from ._values import Cell as Cell
from ._values import FileLike as FileLike
from ._values import LegendLike as LegendLike
from ._values import MapLike as MapLike
