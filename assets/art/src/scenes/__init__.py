"""The voyage's pictures. Most are named after the event that they show. Flat colour keeps their files small."""

from collections.abc import Callable

from . import aboard, outside

SCENES: dict[str, Callable[[], str]] = {scene.__name__: scene for scene in (*outside.SCENES, *aboard.SCENES)}
