"""Runs independent pieces of work side by side, with a progress display."""

import contextlib
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from typing import TypeVar

from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeElapsedColumn

from .. import console, processes
from ..errors import M4kemError

Item = TypeVar("Item")
Result = TypeVar("Result")
Advance = Callable[[], None]


@contextlib.contextmanager
def activity(text: str) -> Iterator[None]:
    """Say what goes on while the block runs."""
    if console.err.is_terminal:
        with console.err.status(text):
            yield
    else:
        console.err.print(text)
        yield


def run_jobs(
    items: Sequence[Item],
    work: Callable[[Item, Advance], Result],
    label: Callable[[Item], str],
    workers: int,
    steps: int | None = None,
) -> list[Result | M4kemError]:
    """Do the work for each item; `work` calls its second argument after each of its `steps`.

    An item that fails is reported at once and gives its error, and the others go on.
    """
    columns = TextColumn("{task.description}", markup=False), BarColumn(), MofNCompleteColumn(), TimeElapsedColumn()
    progress = Progress(*columns, console=console.err, transient=True, disable=not console.err.is_terminal)
    overall = progress.add_task("all", total=len(items))
    finished = count(1)

    def attempt(item: Item) -> Result | M4kemError:
        name, started = console.printable(label(item)), time.monotonic()
        task = progress.add_task(name, total=steps)
        result: Result | M4kemError
        try:
            result = work(item, lambda: progress.advance(task))
        except M4kemError as error:
            result = error
        progress.remove_task(task)
        progress.advance(overall)
        position = next(finished)
        if processes.stopping():
            raise KeyboardInterrupt
        if isinstance(result, M4kemError):
            console.show_error(result, name)
        elif progress.disable:
            console.err.print(f"[{position}/{len(items)}] {name}: {time.monotonic() - started:.1f} s")
        return result

    with contextlib.nullcontext() if progress.disable else progress, ThreadPoolExecutor(workers) as pool:
        try:
            return list(pool.map(attempt, items))
        except BaseException:
            processes.stop_all()
            pool.shutdown(cancel_futures=True)
            raise


def exit_status(results: Sequence[object]) -> int:
    return max((result.status for result in results if isinstance(result, M4kemError)), default=0)
