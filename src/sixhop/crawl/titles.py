"""Ask the wiki where titles lead, and decide which articles the rules ban."""

from dataclasses import replace

from sixhop.base.rule_table import CRAWL
from sixhop.crawl.state import Lead, Plan, State
from sixhop.mediawiki.network import live_titles
from sixhop.query.bans import split_avoided
from sixhop.query.rules import Header, Rules, as_tuple, checked, in_force
from sixhop.sources.wiki import Wiki


def plan_keys(rules: Rules) -> list[str]:
    """Return the rules that must stay the same for a crawl to be resumed, as its plan has them."""
    listed = Rules(avoid=[item for item in rules.avoid if not isinstance(item, Header)])
    names, patterns = split_avoided(listed, lambda _name: True)
    keys = {f"regex {pattern}" for pattern in patterns.values()}
    for rule, values in in_force(replace(rules, avoid=tuple(names))):
        if key := rule.crawl_key:
            keys |= {key.format(name=rule.name, value=v, rules=rules) for v in as_tuple(values)}
    return sorted(keys)


class TitleResolver:
    def __init__(self, wiki: Wiki, start: str, rules: Rules) -> None:
        rules = checked(rules, CRAWL)
        asking = wiki.api.for_one_question()
        status, ((_, start),) = asking.status, live_titles.resolve(asking, [start])
        self._api, self._bans = wiki.api, wiki.bans(rules)
        self.plan = Plan(
            wiki.api.site, start, rules.links or "all", plan_keys(rules), status.now, status.state
        )

    def resolve(self, state: State, titles: list[str]) -> None:
        """A redirect's URL serves its target's page, which would then be fetched twice."""
        unknown = [title for title in titles if not state.lead(title)]
        leads_to = live_titles.articles_of(self._api, unknown)
        banned = self._banned(list(dict.fromkeys(filter(None, leads_to.values()))))
        banned.discard(self.plan.start)
        leads_to |= {article: article for article in leads_to.values() if article}
        state.add_leads({title: Lead(end, end in banned) for title, end in leads_to.items()})

    def add_aliases(self, state: State, articles: list[str]) -> None:
        """A link to a stored page must count even if its own title's turn never comes."""
        aliases = live_titles.aliases_of(self._api, articles)
        state.add_leads(
            {alias: Lead(article) for article in articles for alias in aliases[article]}
        )

    def _banned(self, articles: list[str]) -> set[str]:
        return {article for ban in self._bans for article in articles and ban.among(articles)}
