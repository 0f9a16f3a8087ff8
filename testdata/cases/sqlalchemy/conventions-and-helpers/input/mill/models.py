from __future__ import annotations

import enum
import uuid
from datetime import datetime
from typing import Literal, Optional

import sqlalchemy as sa
from sqlalchemy.orm import Mapped, deferred, mapped_column, relationship

from mill.base import Base, Owned, Trimmed, reference


class Grain(enum.Enum):
    WHEAT = "wheat"
    RYE = "rye"


class Farm(Base):
    name: Mapped[str] = mapped_column(Trimmed(60), unique=True)
    token: Mapped[uuid.UUID] = mapped_column(server_default=sa.text("gen_random_uuid()"))
    details: Mapped[Optional[dict]]
    history = deferred(sa.Column(sa.Text))
    sacks: Mapped[list[GrainSack]] = relationship()


class GrainSack(Owned, Base):
    grain: Mapped[Grain]
    size: Mapped[Literal["small", "large"]]
    weighed_at: Mapped[datetime | None] = mapped_column(server_default=sa.func.now())
    is_dry: Mapped[bool] = mapped_column(server_default=sa.false())


class FlourBatch(Base):
    sack_id = reference("grain_sacks", nullable=True)
    miller_id = sa.Column(sa.ForeignKey(Farm.id))
    kilos = sa.Column("kg", sa.Numeric(8, 2), sa.CheckConstraint("kg > 0", name="weighs"))
    grams = sa.Column(sa.Numeric, sa.Computed("kg * 1000", persisted=True))
    labels = sa.Column(sa.ARRAY(sa.String(10)))
    __table_args__ = (
        sa.UniqueConstraint(kilos, miller_id),
        sa.Index("open_batches", kilos.desc(), postgresql_where=sack_id.is_(None)),
    )


FlourBatch.sieve = sa.Column(sa.SmallInteger, nullable=False)
sa.Index("farm_lower_name", sa.func.lower(Farm.name), unique=True)

for year in (2023, 2024):
    archive = sa.Table(
        f"archive_{year}",
        Base.metadata,
        sa.Column("batch", sa.ForeignKey("flour_batchs.id"), primary_key=True),
        sa.Column("serial", sa.BigInteger, sa.Identity(start=10)),
    )
    sa.Index(f"archive_{year}_serial", archive.c.serial)
