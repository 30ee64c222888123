"""The cap on mail: how much may go in any hour, and in any second.

A third of the hour's allowance is kept for overflow digests, and one cluster's digests are spaced out.
So a noisy cluster can use up neither the whole hour at once nor the share of the others.
"""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from datetime import datetime, timedelta

from crosscheck.config.timings import Timings
from crosscheck.model.notice import Entry, News
from crosscheck.model.stored import Outgoing, RateLimitLog, Sent
from crosscheck.notifications.drafting import Draft, order_of

HOUR = timedelta(hours=1)
SECOND = timedelta(seconds=1)
PER_SECOND = 9  # at more than ten, SNS suspends an email subscription
# From how many at once each sort of news goes out as one digest.
_DIGEST_FROM = {News.FIRST_SYNC: 2, News.STILL_BROKEN: 2, News.REMINDER: 2, News.RESOLVED: 4}


def mails_of(drafts: Iterable[Draft]) -> list[list[Draft]]:
    """Which drafts share a mail, the most urgent mail first."""
    entries: list[tuple[Entry, Draft]] = [(draft.entry, draft) for draft in drafts if draft.entry]
    entries.sort(key=lambda pair: order_of(pair[0]))
    alike = Counter(entry.news for entry, _ in entries)
    mails: defaultdict[str, list[Draft]] = defaultdict(list)
    for entry, draft in entries:
        together = entry.news in _DIGEST_FROM and alike[entry.news] >= _DIGEST_FROM[entry.news]
        mails[entry.news if together else entry.incident].append(draft)
    return list(mails.values())


def room_at(
    ledger: RateLimitLog, cluster: str, now: datetime, timings: Timings, *, overflow: bool
) -> datetime:
    """The earliest time for one more mail of this sort."""
    times = sorted(sent.at for sent in ledger.sent)
    cap = timings.mails_per_hour
    if not overflow:
        return max([now, *_freed(times, cap - cap // 3, HOUR), *_freed(times, PER_SECOND - 1, SECOND)])
    own = sorted(sent.at for sent in ledger.sent if sent.overflow and sent.cluster == cluster)
    waits = (
        _freed(times, cap, HOUR) + _freed(times, PER_SECOND, SECOND) + _freed(own, 1, timings.overflow_wait)
    )
    return max([now, *waits])


def admitted(ledger: RateLimitLog, outgoing: Outgoing, now: datetime, timings: Timings) -> RateLimitLog:
    """The ledger with this notice in it, if there is room. Trying one again takes no more room."""
    notice = outgoing.notice
    others = ledger.replace(
        sent=[sent for sent in ledger.sent if sent.notice != notice.id and now < sent.at + HOUR]
    )
    if room_at(others, notice.cluster, now, timings, overflow=outgoing.overflow) > now:
        return ledger
    sent = Sent(at=now, notice=notice.id, cluster=notice.cluster, overflow=outgoing.overflow)
    return others.replace(sent=[*others.sent, sent])


def _freed(times: Sequence[datetime], allowed: int, window: timedelta) -> list[datetime]:
    return [times[-allowed] + window] if len(times) >= allowed else []
