"""What a room's rounds came to, as tables to keep."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC, datetime

import pyarrow as pa

from sixhop.base.typedefs import Json
from sixhop.race.play.moves import BACK_MARK, WENT_BACK
from sixhop.race.rooms.room import Record
from sixhop.race.rooms.round import Attempt, Round, RoundOutcome

_TEXT, _WHOLE = pa.string(), pa.int32()
_TABLE = {"place": _WHOLE, "player": _TEXT, "points": _WHOLE, "wins": _WHOLE, "left": pa.bool_()}
_ROUTES = pa.schema(
    {"round": _WHOLE, "player": _TEXT, "place": _WHOLE, "points": _WHOLE}
    | dict.fromkeys(("source", "target", "status"), _TEXT)
    | {"clicks": _WHOLE, "seconds": pa.float64()}
    | dict.fromkeys(("hints", "hint_clicks", "hint_seconds", "distance"), _WHOLE)
    | {"path": pa.list_(_TEXT)}
    | dict.fromkeys(("pages", "started", "winner", "back", "rules"), _TEXT)
)


@dataclass(frozen=True)
class Results:
    """A room and its scored `rounds`. Players whom the host removed are in neither table."""

    record: Record
    rounds: Sequence[Round]

    def table(self) -> pa.RecordBatch:
        """A row for each player, with their points in each round that they took part in."""
        players = self.record.table
        ranks = [(player.points, player.wins) for player in players]
        rows: dict[int, Json] = {
            player.id: vars(player) | {"player": player.name, "place": ranks.index(rank) + 1}
            for player, rank in zip(players, ranks, strict=True)
        }
        for scored in self.rounds:
            for run in scored.outcome.runs if scored.outcome else ():
                rows.get(run.player, {})[f"round_{scored.number}"] = run.points
        columns = _TABLE | {f"round_{scored.number}": _WHOLE for scored in self.rounds}
        return pa.RecordBatch.from_pylist([*rows.values()], pa.schema(columns))

    def routes(self) -> pa.RecordBatch:
        """A row for each player in each round. `race score` reads its `path` and `target`."""
        names, rows = {player.id: player.name for player in self.record.players}, []
        for scored in self.rounds:
            if outcome := scored.outcome:
                shared = _round_cells(scored, outcome)
                rows += [
                    shared | _run_cells(scored, outcome, run) | {"player": names[run.player]}
                    for run in outcome.runs
                    if run.player in names
                ]
        return pa.RecordBatch.from_pylist(rows, _ROUTES)


def overview(records: Sequence[Record]) -> pa.RecordBatch:
    """A row for each room."""
    return pa.record_batch(
        {
            "code": [record.code for record in records],
            "graph": [record.graph for record in records],
            "players": [len(record.players) for record in records],
            "rounds": [record.scored for record in records],
            "used": [_in_utc(record.used) for record in records],
            "kept_until": [_in_utc(record.kept_until) for record in records],
        }
    )


def _round_cells(scored: Round, outcome: RoundOutcome) -> Json:
    card = scored.card
    rules = {name: value for name, value in card.rules.items() if value}
    return {
        "round": scored.number,
        "source": card.source,
        "target": card.target,
        "distance": len(outcome.best_path) - 1,
        "started": _in_utc(scored.starts),
        "winner": card.terms.winner,
        "back": card.terms.back,
        "rules": json.dumps(rules, ensure_ascii=False) if rules else None,
    }


def _run_cells(scored: Round, outcome: RoundOutcome, run: Attempt) -> Json:
    source, labels = scored.card.source, outcome.labels
    visited = [source, *(stop.page for stop in run.stops)]
    return vars(run) | {
        "seconds": round(run.seconds, 3),
        "path": [source, *(BACK_MARK if s.verdict == WENT_BACK else s.page for s in run.stops)],
        "pages": " → ".join(f"{labels[p]} [{p}]" if p in labels else p for p in visited),
    }


def _in_utc(time: float) -> str:
    return f"{datetime.fromtimestamp(time, UTC):%Y-%m-%dT%H:%M:%SZ}"
