"""What a live wiki is, and whether it has changed, from one request.

Any edit may change a template, a redirect, a red link or a list of incoming links, so earlier data
is reused only from a wiki that shows no change at all since. Even that is no proof: jobs rewrite
links long after the change that caused them, and not every queue of jobs can be counted.
"""

import hashlib
import json
import secrets
import time
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from typing import Self
from urllib.parse import urljoin, urlsplit

from sixhop.base.typedefs import Json
from sixhop.mediawiki.network.contact import is_wikimedia
from sixhop.mediawiki.site import Site
from sixhop.mediawiki.siteinfo import with_namespaces

ASK_STATUS = {
    "meta": "siteinfo",
    "siprop": "general|namespaces|namespacealiases|statistics",
    "list": "recentchanges|logevents|pageswithprop",
    "rcprop": "ids|timestamp",
    "rctype": "edit|new|log|categorize|external",  # The last, for Wikidata, is not a default.
    "rclimit": "1",
    "leprop": "ids|timestamp",
    "lelimit": "1",
    "pwppropname": "disambiguation",
    "pwplimit": "1",
}
# An import shows only in the counts, and the pages that use a template change as jobs are run.
_COUNTS = ("pages", "edits", "jobs")
BRIEFLY = timedelta(minutes=1)
JOBS_TAKE = timedelta(days=1)  # As a rule, they are done so long after their cause.
_NEVER = "1970-01-01T00:00:00Z"


@dataclass(frozen=True)
class Status:
    """`now`, `changed` and `since` are ISO times by the wiki's clock, and `asked` is by ours."""

    api_url: str
    site: Site
    server: str  # The address that the wiki gives itself, which differs behind a proxy.
    marks_disambiguation: bool
    jobs: int  # Those that are known to wait. Wikimedia always says 0.
    state: str  # A digest that every change alters.
    now: str
    changed: str
    since: str  # When this state was first seen.
    asked: float

    @classmethod
    def read(cls, api_url: str, info: Json) -> Self:
        general, counts = info["general"], info.get("statistics", {})
        latest = [*info.get("recentchanges", ()), *info.get("logevents", ())]
        # A wiki that keeps its changes to itself can confirm nothing.
        signs = latest if "recentchanges" in info else secrets.token_hex()
        site = _site(api_url, info)
        facts = [general.get("server"), site.name, site.content_namespaces, signs]
        facts += map(counts.get, _COUNTS)
        return cls(
            api_url,
            site=site,
            server=general.get("server", api_url),
            marks_disambiguation=bool(info.get("pageswithprop")),
            jobs=counts.get("jobs", 0),
            state=hashlib.sha256(json.dumps(facts).encode()).hexdigest()[:16],
            now=general.get("time", _NEVER),
            changed=max((change["timestamp"] for change in latest), default=_NEVER),
            since=general.get("time", _NEVER),
            asked=time.time(),
        )

    @property
    def edition(self) -> str:
        return f"{self.state} {self.since}"

    def confirms(self, state: str | None, seen: str | None) -> bool:
        """Tell whether what was fetched since the wiki was `seen` in `state` may be reused.

        For more than a moment, that takes a wiki that had long been quiet, and shows its jobs.
        """
        if state != self.state or not seen:
            return False
        changed, then, now = map(datetime.fromisoformat, (self.changed, seen, self.now))
        is_idle = not (self.jobs or is_wikimedia(self.api_url))
        return now - then < BRIEFLY or (is_idle and then - changed > JOBS_TAKE)

    def time_at(self, ours: float) -> str:
        """Return what the wiki's clock showed when ours showed this."""
        moment = datetime.fromisoformat(self.now) - timedelta(seconds=self.asked - ours)
        return moment.strftime("%Y-%m-%dT%H:%M:%SZ")

    def after(self, last: "Status | None") -> Self:
        """Return this status in the edition of the last one, if that has not ended."""
        goes_on = last and self.confirms(last.state, last.since)
        return replace(self, since=last.since) if last and goes_on else self

    def is_of(self, site: Site) -> bool:
        """Tell whether a graph's site is this wiki. SQL dumps give only a database's name."""
        same_name = site.name == self.site.name
        if site.article_url in (None, Site.named(self.site.name).article_url) and same_name:
            return True
        theirs, ours = (urlsplit(each.article_url or "") for each in (site, self.site))
        same_host = theirs.netloc in (ours.netloc, urlsplit(self.server).netloc)
        return same_host and (same_name or theirs.path == ours.path)

    def to_json(self) -> Json:
        return {**vars(self), "site": self.site.to_json()}

    @classmethod
    def from_json(cls, fields: Json) -> Self:
        return replace(cls(**fields), site=Site.from_json(fields["site"]))


def _site(url: str, info: Json) -> Site:
    general = info["general"]
    site = Site(
        name=general.get("wikiid") or urlsplit(url).netloc,
        language=general.get("lang"),
        # Pages are fetched from the host that the user named, whatever the wiki calls itself.
        article_url=urljoin(
            url, urlsplit(general["articlepath"])._replace(scheme="", netloc="").geturl()
        ).partition("$1")[0],
        capitalises=general.get("case") != "case-sensitive",
        main_page=general.get("mainpage"),
    )
    return with_namespaces(site, info)
