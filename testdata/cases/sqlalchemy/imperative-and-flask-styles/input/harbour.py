import enum
from dataclasses import dataclass
from decimal import Decimal
from typing import Annotated, List, Optional

import sqlalchemy as sa
from flask_sqlalchemy import SQLAlchemy
from sqlalchemy.orm import DeclarativeBase, Mapped, composite, mapped_column, registry
from sqlmodel import Field, SQLModel


class Base(DeclarativeBase):
    pass


db = SQLAlchemy(model_class=Base)
mapper = registry(metadata=db.metadata)


@dataclass
class Spot:
    x: int
    y: int


class HTTPBuoy2Light(db.Model):
    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    spot: Mapped[Spot] = composite(mapped_column("x"), mapped_column("y"))
    __mapper_args__ = {"polymorphic_on": "kind"}


class BellBuoy(HTTPBuoy2Light):
    id: Mapped[int] = mapped_column(sa.ForeignKey(HTTPBuoy2Light.id, ondelete="CASCADE"), primary_key=True)
    __mapper_args__ = {"polymorphic_identity": "bell"}


class Whistle(HTTPBuoy2Light):
    pitch: Mapped[int] = mapped_column(nullable=True, index=True)
    __mapper_args__ = {"polymorphic_identity": "whistle"}


class Tide:
    pass


tides = sa.Table(
    "tides",
    mapper.metadata,
    sa.Column("port", sa.String(5)),
    sa.Column("day", sa.Date),
    sa.Column("high_water", sa.Time, key="high"),
    sa.PrimaryKeyConstraint("port", "day"),
    sa.Index("tides_high", "high"),
)
mapper.map_imperatively(Tide, tides)


class Warning(db.Model):
    __table__ = db.Table(
        "warnings",
        db.Column("id", db.Integer, primary_key=True),
        db.Column("port", db.String(5)),
        db.Column("day", db.Date),
        db.ForeignKeyConstraint(["port", "day"], [tides.c.port, tides.c.day]),
    )


class Size(str, enum.Enum):
    SMALL = "s"


class Mooring(SQLModel, table=True):
    id: Annotated[Optional[int], Field(primary_key=True)] = None
    size: Size = Size.SMALL
    fee: Decimal = Field(default=0, max_digits=5, decimal_places=2)
    note: Optional[str] = Field(default=None, nullable=False, sa_column_kwargs={"name": "remark", "unique": True})
    tags: List[str] = Field(default_factory=list, sa_type=sa.JSON)
    next_id: "int | None" = Field(default=None, foreign_key="mooring.id", index=True)
