"""Ratings: one for each person and piece, the latest counting."""

import time

from sqlalchemy import Connection

from storage.database import upsert
from storage.tables import ratings

SCORES = range(1, 6)


def rate(connection: Connection, result_id: int, person_id: int, score: int) -> None:
    latest = {"score": score, "rated_at": time.time()}
    row = upsert(connection, ratings).values(result_id=result_id, person_id=person_id, **latest)
    connection.execute(row.on_conflict_do_update(index_elements=ratings.primary_key, set_=latest))
