"""Each rule of a search, declared once, and which work obeys which rules.

The command's options, the fields of HTTP and MCP, the page's controls and the keys of crawls and
runs all come from `RULES`. A new rule is an entry here, a parameter of `Rules`, and its effect.
"""

from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property

MAX_NAME_LENGTH, MAX_DISTANCE = 1000, 1_000_000


class Takes(StrEnum):
    """The type of a rule's value. The first four are lists, whose options may be repeated."""

    NODES = "nodes"
    TAGS = "tags"
    TEXTS = "texts"
    CHOICES = "choices"
    CHOICE = "choice"
    TEXT = "text"
    NUMBER = "number"
    FLAG = "flag"


class Effect(StrEnum):
    """What a rule does. Work obeys either all the rules of one effect, or none."""

    BANS = "bans"
    LINK_SET = "link-set"
    LINKS = "links"  # Which single links may be followed, and which way.
    LENGTH = "length"
    COST = "cost"


@dataclass(frozen=True)
class Choice:
    """One value of a rule. With a `label`, it is a switch on the page.

    `lack` is what the page says of a source without the feature that it `needs`. The library's
    reason may advise banning by a pattern, which a web page may not do.
    """

    value: str
    needs: str | None = None
    label: str | None = None
    lack: str | None = None
    text: str | None = None  # In a description, if not the value itself.


@dataclass(frozen=True)
class Wording:
    """How the page shows a rule: its control, and in a description a `word` and then the value."""

    word: str
    label: str = ""
    placeholder: str = ""
    text: str = "{}"
    text_of_one: str | None = None
    wikis_only: bool = False
    also_offers: str | None = None  # Beside the link columns that hold numbers.
    note: str | None = None  # Under an answer that it measures.
    unmeasured: str | None = None  # What a link lacks if it cannot be measured so.


@dataclass(frozen=True)
class Rule:
    """`name` is that of the parameter of `Rules`, of the HTTP field, and in the page's address."""

    name: str
    option: str
    takes: Takes
    effect: Effect
    help: str
    wording: Wording
    metavar: str | None = None
    noun: str = ""  # What an error calls a number.
    default: object = None  # A list's is (), and a flag's False.
    choices: tuple[Choice, ...] = ()
    most: int | None = None  # A server's limit on a number, or on the length of a list.
    needs: str | None = None  # The `Feature` that a source must have.
    qualifies: bool = False  # It only says how other rules apply.
    narrows: bool = False  # A longer list never opens a path.
    crawl_key: str | None = "{name} {value}"  # Stored for each value, so it must never change.

    @cached_property
    def is_list(self) -> bool:
        return self.takes in (Takes.NODES, Takes.TAGS, Takes.TEXTS, Takes.CHOICES)

    @cached_property
    def unset(self) -> object:
        """The value at which the rule does nothing."""
        return () if self.is_list else False if self.takes is Takes.FLAG else self.default

    @cached_property
    def values(self) -> tuple[str, ...]:
        return tuple(choice.value for choice in self.choices)


_BY_TITLES = "are told by their titles, on wikis in some languages"

LINK_SET = Rule(
    "links",
    "--links",
    Takes.CHOICE,
    Effect.LINK_SET,
    "On a wiki, `text` leaves out navigation boxes and footnotes. Default: `all`, if it is there.",
    Wording("no"),
    choices=(
        Choice("all"),
        Choice(
            "text",
            needs="text",
            label="No navigation boxes",
            lack="This graph does not tell their links from others. One from a wiki's XML dump or"
            " HTML does",
            text="navigation boxes",
        ),
    ),
    crawl_key=None,  # A crawl's plan has a field for it.
)
RULES = (
    Rule(
        "avoid",
        "--avoid",
        Takes.NODES,
        Effect.BANS,
        "Ban a node by its name.",
        Wording("not", "Ban by name", "+ Ban by name…"),
        metavar="X",
        most=200,
        narrows=True,
    ),
    Rule(
        "no",
        "--no",
        Takes.CHOICES,
        Effect.BANS,
        "On a wiki, ban these kinds of page: any of lists,dates,disambiguation,main-page.",
        Wording("no"),
        metavar="KINDS",
        choices=(
            Choice("lists", "lists", "No lists", f"Lists {_BY_TITLES}"),
            Choice("dates", "dates", "No dates", f"Dates {_BY_TITLES}"),
            Choice(
                "disambiguation",
                "disambiguation",
                "No disambiguation",
                "This graph marks no disambiguation pages",
            ),
            Choice("main-page"),
        ),
        most=4,
        narrows=True,
    ),
    Rule(
        "only_tags",
        "--only-tag",
        Takes.TAGS,
        Effect.BANS,
        "Ban the nodes that have none of these tags.",
        Wording("only tag", "Only through the tag", "Any tag"),
        metavar="TAG",
        most=50,
        needs="tags",
        crawl_key="only tag {value} to depth {rules.tag_depth}",
    ),
    Rule(
        "avoid_tags",
        "--avoid-tag",
        Takes.TAGS,
        Effect.BANS,
        "Ban the nodes that have any of these tags.",
        Wording("not tag", "Avoid the tag", "None"),
        metavar="TAG",
        most=50,
        needs="tags",
        narrows=True,
        crawl_key="avoid tag {value} to depth {rules.tag_depth}",
    ),
    Rule(
        "tag_depth",
        "--tag-depth",
        Takes.NUMBER,
        Effect.BANS,
        "On a wiki, let a tag include this many levels of subcategories.",
        Wording(
            "with",
            "Levels of subcategories",
            "0",
            text="{} levels of subcategories",
            text_of_one="1 level of subcategories",
            wikis_only=True,
        ),
        metavar="N",
        noun="depth of tags",
        default=0,
        most=100,
        needs="tags",
        qualifies=True,
        crawl_key=None,  # It is in the keys of the tags.
    ),
    Rule(
        "hubs",
        "--no-hubs",
        Takes.NUMBER,
        Effect.BANS,
        "Ban this many of the most linked nodes.",
        Wording("not", "Biggest hubs to ban", "0", "the {} biggest hubs", "the biggest hub"),
        metavar="N",
        noun="number of hubs to ban",
        default=0,
        most=100_000,
        needs="hubs",
    ),
    Rule(
        "max_distance",
        "--max-distance",
        Takes.NUMBER,
        Effect.LENGTH,
        "Allow paths of up to this many links.",
        Wording("at most", "Most links in a path", "No limit", "{} links", "1 link"),
        metavar="N",
        noun="greatest distance",
        most=MAX_DISTANCE,
        crawl_key=None,  # A crawl may go on with higher limits.
    ),
    LINK_SET,
    Rule(
        "only_links",
        "--only-links",
        Takes.TEXTS,
        Effect.LINKS,
        "Follow only the links whose values pass a test, such as 'miles<500'.",
        Wording("only links with", "Only links with", "column=value"),
        metavar="'COLUMN OP VALUE'",
        most=50,
        needs="link-columns",
    ),
    Rule(
        "any_direction",
        "--any-direction",
        Takes.FLAG,
        Effect.LINKS,
        "Follow links against their direction too.",
        Wording("in", "Any direction", text="any direction"),
        needs="incoming",
    ),
    Rule(
        "cost",
        "--cost",
        Takes.TEXT,
        Effect.COST,
        "Find the cheapest path. This link column holds the cost of each link.",
        Wording("cheapest by", "Cheapest by", "None", unmeasured="no value"),
        metavar="COLUMN",
        needs="link-columns",
    ),
    Rule(
        "strength",
        "--strength",
        Takes.TEXT,
        Effect.COST,
        "Find the strongest path. This link column holds the strength of each link."
        " With `rows`, a link is as strong as its number of rows.",
        Wording(
            "strongest by",
            "Strongest by",
            "None",
            also_offers="rows",
            note="Each link costs 1 / {}",
            unmeasured="no value above 0",
        ),
        metavar="COLUMN",
        needs="link-columns",
    ),
)


class Work:
    """Something that takes rules. It refuses those of any effect but these, for the `reason`."""

    def __init__(self, name: str, *effects: Effect, reason: str = "") -> None:
        self._name, self._effects, self._reason = name, effects, reason

    def obeys(self, rule: Rule) -> bool:
        return rule.effect in self._effects

    def refusal(self, rule: Rule) -> str:
        return f"{self._name} cannot obey the rule {rule.name} ({rule.option}): {self._reason}"


SEARCH = Work("A search", *Effect)
_BY_LINKS = Effect.BANS, Effect.LINK_SET, Effect.LINKS, Effect.LENGTH
ALL_PATHS = Work(
    "A search for all shortest paths",
    *_BY_LINKS,
    reason="equally cheap paths are not counted. `path` and `answer` give the cheapest",
)
BEST_FIRST = Work("A best-first search", *_BY_LINKS, reason="it does not look for the best path")
NEIGHBOURHOOD = Work("A list of neighbours", *_BY_LINKS, reason="it counts links")
INDEPENDENT = Work(
    "A search for independent paths",
    Effect.BANS,
    Effect.LINK_SET,
    Effect.LINKS,
    reason="it counts the paths of any length, and looks for neither the shortest nor the cheapest",
)
AMONG = Work(
    "A tree among several nodes",
    Effect.BANS,
    Effect.LINK_SET,
    Effect.LINKS,
    Effect.COST,
    reason="it joins them however far apart they are",
)
NODE_LIST = Work("A list of nodes", Effect.BANS, Effect.LINK_SET, reason="it follows no paths")
RACE = Work("A race", *_BY_LINKS, reason="each click counts as one")
CRAWL = Work(
    "A crawl",
    Effect.BANS,
    Effect.LINK_SET,
    Effect.LENGTH,
    reason="it follows every link out of a page",
)
