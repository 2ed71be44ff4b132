"""Where the allocations of the counted runs went."""

from collections import Counter
from dataclasses import dataclass

from .records import Build, Record


@dataclass
class Share:
    """The blocks that came from the heap, and that `record` answers for."""

    record: Record
    blocks: int


@dataclass
class Shares:
    total: int
    on_heap: int
    remaining: list[Share]  # The largest first.

    @property
    def removed(self) -> int:
        return self.total - self.on_heap

    @property
    def fell_back(self) -> int:
        return sum(share.blocks for share in self.remaining if share.record.is_moved)

    def percent(self, blocks: int) -> str:
        return f"{100 * blocks / self.total:.1f}%"


def speaker_by_site(records: list[Record]) -> dict[str, Record]:
    """For each site, the record that says why a block is on the heap.

    A factory has one for its clones too, whose blocks its callers answer for."""
    ranked = sorted(records, key=lambda record: (not record.reason, not record.is_moved))
    return {record.site: record for record in reversed(ranked) if record.site}


def find_shares(build: Build) -> Shares | None:
    """A block is counted at its allocator's call, and again at a call that hands it out."""
    speakers = speaker_by_site(build.records)
    calls = {site: record.origin for site, record in speakers.items() if record.origin}
    sites = (build.made.keys() | build.on_heap.keys()) - calls.keys()
    total = sum(max(build.made[site], build.on_heap[site]) for site in sites)
    if not total:
        return None
    own = Counter(build.on_heap)
    for site, origin in calls.items():
        own[origin] -= build.on_heap[site]
    known = [(site, blocks) for site, blocks in own.most_common() if site in speakers]
    remaining = [Share(speakers[site], blocks) for site, blocks in known if blocks > 0]
    return Shares(total, sum(build.on_heap[site] for site in sites), remaining)
