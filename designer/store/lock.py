"""Locks between programs. The system holds each for its process, so a crash leaves none held."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from designer.model.errors import Refusal

_CREATING_SECONDS = 60


class WindowLock:
    """Keeps a second window off a campaign."""

    def __init__(self, campaign: Path) -> None:
        campaign = campaign.resolve()
        self._lock = FileLock(_lock_file(campaign, "lock"), blocking=False)
        try:
            self._lock.acquire()
        except Timeout:
            raise Refusal(f"{campaign} is already open in another Hardpoint window.") from None
        except OSError as error:
            raise Refusal(
                f"Cannot work in {campaign.parent}: {error.strerror}. "
                "Copy the campaign to a folder that you can write to."
            ) from None

    def release(self) -> None:
        self._lock.release()


@contextmanager
def creating_alone(campaign: Path) -> Iterator[None]:
    """Hold a lock while a campaign is created.

    Without it, two commands could each make the file, and one replace the other's work.
    """
    marker = _lock_file(campaign, "new")
    try:
        with FileLock(marker, timeout=_CREATING_SECONDS):
            yield
    finally:
        # Safe only once the campaign exists: whoever comes after will then find it, lock or no.
        if campaign.exists():
            with suppress(OSError):
                marker.unlink()


def _lock_file(campaign: Path, purpose: str) -> Path:
    return campaign.with_name(f".{campaign.name}.{purpose}")
