"""Keeping a second window off a campaign."""

from pathlib import Path

from filelock import FileLock, Timeout

from designer.model.errors import Refusal


class WindowLock:
    """The system holds the lock for the process, so it ends with the process, however that ends."""

    def __init__(self, campaign: Path) -> None:
        campaign = campaign.resolve()
        self._lock = FileLock(campaign.with_name(f".{campaign.name}.lock"), blocking=False)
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
