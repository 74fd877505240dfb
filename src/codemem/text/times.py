"""Times as memories hold them: UTC text that sorts in time order."""

import re
import time
from datetime import UTC, date, datetime, timedelta

from codemem.schema.errors import CodememError

HOUR = 3600
DAY = 24 * HOUR
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_UNITS = {"s": 1, "m": 60, "h": HOUR, "d": DAY, "w": 7 * DAY, "mo": 30 * DAY, "y": 365 * DAY}
_DURATION = r"(\d{1,9}(?:\.\d+)?) ?(mo|[smhdwy])"
_MIDNIGHT = "T00:00:00Z"
_LONGEST_DURATION = 1000 * _UNITS["y"]


def timestamp(seconds: float | None = None) -> str:
    """Return the text for a Unix time, or for now."""
    # On Windows, `fromtimestamp` refuses times before 1970 and after 3001.
    return _text(_EPOCH + timedelta(seconds=time.time() if seconds is None else seconds))


def seconds_of(text: str) -> float:
    return datetime.fromisoformat(text).timestamp()


def parse_time(text: str) -> str:
    """Read an ISO 8601 date or time. One without a zone is UTC, so that a team agrees on it."""
    try:
        moment = datetime.fromisoformat(text.strip())
        return _text(moment.astimezone(UTC) if moment.tzinfo else moment)
    except (ValueError, OverflowError):
        raise CodememError(
            f"{text!r} is not a date. Write it as 2027-03-31 or 2027-03-31T09:30:00Z."
        ) from None


def parse_duration(text: str) -> float:
    """Return the seconds in `90m`, `12h`, `30d`, `2w` and the like."""
    found = re.fullmatch(_DURATION, text.strip().lower())
    if found and text.strip().endswith("M"):
        raise CodememError(f"{text!r} is unclear. Write {found[1]}mo for months, or {found[1]}m.")
    seconds = float(found[1]) * _UNITS[found[2]] if found else 0
    if not 0 < seconds <= _LONGEST_DURATION:
        raise CodememError(f"{text!r} is not a duration. Write it as 90m, 12h, 30d, 2w, 6mo or 1y.")
    return seconds


def parse_deadline(text: str) -> str:
    """Read a date, or a duration that counts from now."""
    if re.fullmatch(_DURATION, text.strip().lower()):
        return timestamp(time.time() + parse_duration(text))
    return parse_time(text)


def parse_bound(text: str, *, is_end: bool) -> str:
    """Read one end of a period: a local date or time, or a duration that counts back from now."""
    if re.fullmatch(_DURATION, text.strip().lower()):
        return timestamp(time.time() - parse_duration(text))
    parse_time(text)
    moment = datetime.fromisoformat(text.strip())
    if is_end and len(text.strip()) <= len(date.max.isoformat()):
        moment = moment.replace(hour=23, minute=59, second=59)
    try:
        return _text(moment.astimezone(UTC))
    except (ValueError, OverflowError, OSError):  # So far off that the zone makes no difference.
        return _text(moment)


def local_time(stamp: str) -> str:
    """Return `2027-03-31 09:30` in the user's zone. A bare date reads back as it was given."""
    if stamp.endswith(_MIDNIGHT):
        return stamp.removesuffix(_MIDNIGHT)
    try:
        return datetime.fromisoformat(stamp).astimezone().isoformat(" ", "minutes")[:16]
    except (ValueError, OverflowError, OSError):
        return stamp[:10]


def local_day(stamp: str) -> str:
    return local_time(stamp)[:10]


def _text(moment: datetime) -> str:
    return moment.replace(tzinfo=None).isoformat(timespec="seconds") + "Z"
