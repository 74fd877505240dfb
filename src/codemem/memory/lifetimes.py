"""How long each kind of memory lasts, and how it fades when it is not used."""

from codemem.schema.memory import EPISODIC, PRIVATE, PROSPECTIVE, TEAM, WORKING, Record, Use
from codemem.text.times import DAY, HOUR, seconds_of, timestamp

CORE = 0.9  # From this importance up a memory never fades, and opens an agent's context.
MINOR = 0.3  # Below this importance a private memory may fade away.
WORKING_ITEMS = 9
_FADED = 0.1


def default_scope(record: Record) -> str:
    return PRIVATE if record.type == WORKING or record.captured or record.agent else TEAM


def default_expiry(record: Record) -> str | None:
    if record.type == WORKING:
        lifetime = 6 * HOUR if record.category == "sensory" else DAY
    elif record.type == EPISODIC and record.captured and record.importance < CORE:
        lifetime = 30 * DAY
    else:
        return None
    written_at = min(record.updated_at or record.created_at, timestamp())  # An import may lie.
    return timestamp(seconds_of(written_at) + lifetime)


def reviewed(record: Record) -> Record:
    """Return a captured memory as one that a person vouches for: it lasts as theirs do."""
    if not record.captured:
        return record
    expires_at = None if record.type == EPISODIC else record.expires_at
    return record._replace(captured=False, expires_at=expires_at)


def retention(importance: float, written_at: str, use: Use | None, now: float) -> float:
    """The forgetting curve: 1 when just written or used, and then halving at a steady rate.

    The half-life is 30 days at the usual importance, and each use adds as much again.
    """
    if importance >= CORE:
        return 1.0
    use = use or Use()
    idle = max(now - max(seconds_of(written_at), use.used_at), 0)
    half_life = (15 + 30 * importance) * DAY * (1 + use.times)
    return float(0.5 ** (idle / half_life))


def is_expired(record: Record, now: float) -> bool:
    return record.expires_at is not None and record.expires_at <= timestamp(now)


def has_faded(record: Record, use: Use | None, now: float) -> bool:
    """Only what nobody vouched for can fade away: unreviewed, minor or finished, and private."""
    is_awaited = record.type == PROSPECTIVE and not record.done
    is_slight = record.captured or record.done or record.importance < MINOR
    if record.scope != PRIVATE or is_awaited or not is_slight:
        return False
    return retention(record.importance, record.touched_at, use, now) < _FADED
