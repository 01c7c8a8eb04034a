"""Every door takes its rules from one table, and obeys each of them or refuses it."""

import inspect
import json
import re
from dataclasses import fields, replace

import click
import pytest
from click.testing import CliRunner
from fastapi.testclient import TestClient
from wikis import write_dump

from sixhop import FunctionGraph, Graph, InputError, Rules, cli, list_nodes, new_races
from sixhop.base.rule_table import CRAWL, RULES, Effect, Takes
from sixhop.crawl.titles import plan_keys
from sixhop.mcp.questions import Questions
from sixhop.mediawiki.kinds import KINDS
from sixhop.query.features import Feature
from sixhop.query.rules import NO_RULES, digest, in_force, needs
from sixhop.store.writer import save
from sixhop.web.app import STATIC, create_app
from sixhop.web.shelf import Shelf
from tools import build_sample

HUB = "List of things"
PAGES = {
    "Start": f"[[First]].<ref>[[{HUB}]]</ref> [[Category:Good]]",
    "First": f"[[Second]].<ref>[[{HUB}]]</ref> [[Category:Good]]",
    "Second": "[[Goal]]. [[Category:Good]]",
    "Goal": f"[[Start]].<ref>[[{HUB}]]</ref> [[Category:Good]]",
    HUB: "[[Goal]]. [[Category:Bad]]",
    "Aside": "[[Category:Top]]",
}
# Each closes the way through the hub, or finds a better one.
# A rule that only qualifies others comes after them.
EXAMPLES = {
    "avoid": {"avoid": [HUB]},
    "no": {"no": ["lists"]},
    "only_tags": {"only_tags": ["Good"]},
    "avoid_tags": {"avoid_tags": ["Bad"]},
    "tag_depth": {"avoid_tags": ["Top"], "tag_depth": 1},
    "hubs": {"hubs": 1},
    "max_distance": {"max_distance": 0},
    "links": {"links": "text"},
    "only_links": {"only_links": ["size<9"]},
    "any_direction": {"any_direction": True},
    "cost": {"cost": "size"},
    "strength": {"strength": "nearness"},
}
BY_NAME = {rule.name: rule for rule in RULES}
ENDS = {"source": "Start", "target": "Goal"}
COMMANDS = {
    "path": ["Start Goal", "Start Goal --independent --json"],
    "nearest": ["Start --tag Good"],
    "among": ["First Goal"],
    "relate": ["Start Goal"],
    "batch": ["pairs.csv"],
    "links": ["Start"],
    "common": ["Start First --json"],
    "nodes": [""],
    "subgraph": [
        f"{chosen} -o part.hop --force"
        for chosen in ("--around Start", "--tag Good --tag Bad", "Start Goal")
    ],
    "race new": ["--start Start --goal Goal --distance 2 --seed 1"],
    "race score": [f"Start {HUB.replace(' ', '_')} Goal"],
    "race run": ["pairs.csv --agent optimal"],
    "mcp": [""],
}
ROUTES = {
    "path": ENDS,
    "distance": ENDS,
    "layers": ENDS,
    "independent": ENDS,
    "nearest": {"name": "Start", "tags": ["Good"]},
    "among": {"names": ["First", "Goal"]},
    "batch": {"pairs": [["Start", "Goal"]]},
    "links": {"name": "Start"},
    "common": {"source": "Start", "target": "First"},
    "nodes": {},
    "race": {"start": "Start", "goal": "Goal", "distance": 2, "seed": "1"},
    "race/game": ENDS | {"move": "distance"},
    "race/turn": {"page": "Start", "goal": "Goal"},
    "race/score": {"route": ["Start", HUB, "Goal"]},
}
ROUTES |= {f"picture/{each}": ROUTES[each] for each in ("path", "independent", "nearest", "among")}
IMPLIED = {("among", "any_direction"), ("picture/among", "any_direction")}
NO_RACE = "the distance is [13], not 2|past the rules' greatest distance"
every_rule = pytest.mark.parametrize("rule", RULES, ids=lambda rule: rule.name)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ruled")
    dump = write_dump(folder / "dump.xml", PAGES | {"Category:Bad": "[[Category:Top]]"})
    dump.write_text(dump.read_text().replace(":Bad</title><ns>0", ":Bad</title><ns>14"))
    with pytest.MonkeyPatch.context() as patch:  # Built so, it has both sets of links.
        patch.setattr(build_sample, "XML", dump)
        save(build_sample.build(), folder / "wiki.hop")
    links = Graph.open(folder / "wiki.hop").to_frame()
    links["size"] = 1 + 8 * (links["target"] == HUB)
    links.assign(nearness=1 / links["size"]).to_csv(folder / "links.csv", index=False)
    options = {"wiki": "en", "directed": True, "link_columns": "all"}
    tags = {title: [re.findall(r"Category:(\w+)", text)[0]] for title, text in PAGES.items()}
    Graph.from_files(folder / "links.csv", **options).updated(
        tags=tags, add_nodes=["Aside"], output=folder / "rows.hop"
    )
    (folder / "pairs.csv").write_text("source,target\nStart,Goal\n")
    return folder


@pytest.fixture(scope="module")
def graph(folder):
    return Graph.open(folder / "wiki.hop")


@pytest.fixture(scope="module")
def api(graph, folder):
    with TestClient(
        create_app(
            Shelf.of(graph, Graph.open(folder / "rows.hop")), None, rooms_file=folder / "rooms"
        )
    ) as client:
        yield client


def graph_for(rule):
    return "rows" if rule.needs == "link-columns" else "wiki"


def without(rule):
    return {name: value for name, value in EXAMPLES[rule.name].items() if name != rule.name}


def assert_obeyed_or_refused(rule, ask, question=None):
    """`ask` returns what was answered, and any error. No race under some rules is an answer too."""
    before, error = ask(without(rule))
    if error:
        assert "cannot obey" in error
        return
    assert ask(without(rule)) == (before, None)
    after, error = ask(EXAMPLES[rule.name])
    if error:
        assert re.search(rf"cannot obey the rule {rule.name}\b|{NO_RACE}", error)
    else:
        assert (after == before) == ((question, rule.name) in IMPLIED)


def options(values):
    for name, value in values.items():
        rule = BY_NAME[name]
        for each in value if rule.is_list else [value]:
            yield from [rule.option] if rule.takes is Takes.FLAG else [rule.option, str(each)]


def commands_with_rules(group=cli.sixhop, prefix=""):
    for name, command in group.commands.items():
        if isinstance(command, click.Group):
            yield from commands_with_rules(command, f"{name} ")
        elif any("--avoid" in option.opts for option in command.params):
            yield prefix + name


def test_the_class_has_the_rules_of_the_table():
    defaults = {name: each.default for name, each in inspect.signature(Rules).parameters.items()}
    assert defaults == {rule.name: rule.unset for rule in RULES}
    assert {field.name for field in fields(Rules)} == {*defaults} == {*EXAMPLES}
    assert all(f"`{name}`" in Rules.__doc__ for name in defaults)
    assert BY_NAME["no"].values == KINDS
    needed = {each.needs for rule in RULES for each in (rule, *rule.choices)}
    assert needed <= {None, *Feature}


def test_the_page_names_no_rule():
    names = "|".join(BY_NAME.keys() - {"no", "links", "cost"})  # These are also plain words.
    scripts = [*STATIC.rglob("*.js")]
    assert scripts
    assert not [file for file in scripts if re.search(rf"\b({names})\b", file.read_text("utf-8"))]


def test_every_command_and_route_with_rules_is_tried(api):
    assert {*commands_with_rules()} == {*COMMANDS, "crawl"}
    routes = api.get("/api/openapi.json").json()["paths"]
    assert {*ROUTES} - {"batch"} == {
        path.removeprefix("/api/")
        for path, methods in routes.items()
        if any(each["name"] == "avoid" for each in methods.get("get", {}).get("parameters", ()))
    }


@every_rule
@pytest.mark.parametrize(
    "line", [f"{command} {rest}".strip() for command, cases in COMMANDS.items() for rest in cases]
)
def test_a_command_obeys_or_refuses(line, rule, folder, monkeypatch):
    class Server:
        """In place of a client on stdin, ask one question."""

        def __init__(self, _graph, _instructions, questions, _moves):
            self.run = lambda: click.echo(json.dumps(questions[0](**ENDS)["paths"]))

    def ask(values):
        result = CliRunner().invoke(
            cli.sixhop, [*line.split(), "-g", f"{graph_for(rule)}.hop", *options(values)]
        )
        if result.exception and not isinstance(result.exception, InputError):
            raise AssertionError(result.output) from result.exception
        untimed = re.sub(r"[\d.]+ [mµ]?s\b", "", result.stdout)
        return untimed, result.exception and str(result.exception)

    monkeypatch.chdir(folder)
    monkeypatch.setattr("sixhop.mcp.server.new_server", Server)
    assert_obeyed_or_refused(rule, ask, line.split()[0])


@every_rule
@pytest.mark.parametrize("route", ROUTES)
def test_a_route_obeys_or_refuses(route, rule, api):
    def ask(values):
        url, values = f"/api/{route}", ROUTES[route] | values | {"graph": graph_for(rule)}
        reply = api.post(url, json=values) if route == "batch" else api.get(url, params=values)
        if reply.text.startswith("<svg"):  # Its notes name the rules, obeyed or not.
            return re.findall(r'<g class="(?:box|link).*', reply.text), None
        body = {key: value for key, value in reply.json().items() if "seconds" not in key}
        return body, body["message"] if reply.is_error else None

    assert_obeyed_or_refused(rule, ask, route)


@every_rule
def test_the_tools_of_mcp_obey(rule, folder):
    graph = Graph.open(folder / f"{graph_for(rule)}.hop")
    path, neighbours, *_ = Questions(graph, NO_RULES).tools()
    assert_obeyed_or_refused(rule, lambda values: (path(**ENDS, **values)["paths"], None))
    if rule.name in inspect.signature(neighbours).parameters:
        assert_obeyed_or_refused(rule, lambda values: (neighbours(name="Start", **values), None))


def test_a_call_adds_to_the_rules_of_an_mcp_server_and_never_lifts_them(graph):
    path, *_ = Questions(graph, Rules(avoid=HUB, only_tags="Good", max_distance=3)).tools()
    assert path(**ENDS, max_distance=3)["distance"] == 3
    assert path(**ENDS, avoid=["Second"])["distance"] is None
    for lifted in {"max_distance": 9}, {"only_tags": ["Bad"]}, {"tag_depth": 1}:
        with pytest.raises(InputError, match="This server has set"):
            path(**ENDS, **lifted)


def test_a_depth_without_tags_changes_nothing(graph):
    path, *_ = Questions(graph, NO_RULES).tools()
    assert path(**ENDS, tag_depth=2) == path(**ENDS)
    assert graph.path(*ENDS.values(), rules=Rules(tag_depth=2)) == graph.path(*ENDS.values())


def test_a_list_of_nodes_refuses_a_limit_on_paths(graph):
    limited = Rules(max_distance=1)
    with pytest.raises(InputError, match="follows no paths"):
        list_nodes(graph, rules=limited)
    with pytest.raises(InputError, match="follows no paths"):
        new_races(graph, pool=limited)
    assert "--max-distance" not in CliRunner().invoke(cli.sixhop, ["nodes", "--help"]).output


@every_rule
def test_a_source_refuses_a_rule_whose_feature_it_lacks(rule):
    friends, rules = FunctionGraph({"a": ["b"], "b": []}.get), Rules(**EXAMPLES[rule.name])
    if lacking := [friends.lacks[feature] for feature in needs(rules) if feature in friends.lacks]:
        with pytest.raises(InputError, match=re.escape(lacking[0])):
            friends.path("a", "b", rules=rules)
    else:
        assert rule.needs not in friends.lacks


@every_rule
def test_a_rule_enters_the_keys_of_runs_and_crawls(rule):
    rules = Rules(**EXAMPLES[rule.name])
    unset = replace(rules, **{rule.name: rule.unset})
    assert rule not in dict(in_force(unset))
    assert digest(rules) != digest(unset)
    if CRAWL.obeys(rule) and rule.effect is not Effect.LENGTH:  # A crawl's limits may be raised.
        assert (plan_keys(rules), rules.links) != (plan_keys(unset), unset.links)


def test_long_expressions_that_end_differently_have_different_keys():
    first, second = (Rules(avoid=re.compile("a" * 300 + end)) for end in "bc")
    assert digest(first) != digest(second)
