"""Making Rasa start quickly and quietly. Call `prepare` before anything imports Rasa."""

import logging
import re
import sys
import warnings
from collections.abc import Sequence
from functools import cache
from importlib.abc import Loader, MetaPathFinder
from importlib.machinery import ModuleSpec
from types import ModuleType
from typing import Any

# Rasa imports these whatever its configuration, for features that are not used here.
UNUSED = {
    "tensorflow",
    "tensorflow_hub",
    "tensorflow_text",
    "keras",
    "boto3",
    "pymongo",
    "matplotlib",
}

_KNOWN_WARNINGS = re.compile(
    r"pkg_resources is deprecated|Deprecated call to `pkg_resources|Deprecated API features"
    r"|distutils Version classes|'\w+' (argument is )?deprecated|the load_module\(\) method"
    r"|jax\.\w+ is deprecated|Slot auto-fill has been removed|invalid escape sequence"
    r"|The explicit passing of coroutine objects"
)


class _PlaceholderType(type):
    def __getattr__(cls, name: str) -> type:
        if name.startswith("__"):
            raise AttributeError(name)
        return _PlaceholderType(name, (_Placeholder,), {})


class _Placeholder(metaclass=_PlaceholderType):
    """Enough of a class, a function or a decorator for Rasa's modules to finish importing."""

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        pass

    def __call__(self, decorated: Any = None, *args: Any, **kwargs: Any) -> Any:
        return decorated


class _Placeholders(MetaPathFinder, Loader):
    def find_spec(
        self, fullname: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        is_unused = fullname.partition(".")[0] in UNUSED
        return ModuleSpec(fullname, self, is_package=True) if is_unused else None

    def exec_module(self, module: ModuleType) -> None:
        vars(module)["__getattr__"] = lambda name: getattr(_Placeholder, name)


def silence_known_warnings() -> None:
    """Hide what Rasa's pinned dependencies say about each other; a user can mend none of it."""
    show = warnings.showwarning

    # A filter would not last: importing Sanic puts one that shows deprecations in front of it.
    def show_unless_known(message: Warning | str, *args: Any, **kwargs: Any) -> None:
        if not _KNOWN_WARNINGS.match(str(message)):
            show(message, *args, **kwargs)

    warnings.showwarning = show_unless_known


@cache
def prepare() -> None:
    sys.meta_path.insert(0, _Placeholders())
    silence_known_warnings()
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s %(name)s: %(message)s")

    import structlog

    # Unconfigured, structlog prints Rasa's debugging, visitors' words included, to standard output.
    structlog.configure(
        wrapper_class=structlog.make_filtering_bound_logger(logging.WARNING),
        logger_factory=structlog.PrintLoggerFactory(sys.stderr),
        cache_logger_on_first_use=True,
    )
