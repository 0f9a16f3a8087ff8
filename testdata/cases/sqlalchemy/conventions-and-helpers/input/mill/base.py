import enum
import re
from datetime import datetime

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql
from sqlalchemy.orm import DeclarativeBase, Mapped, declared_attr, mapped_column

CONVENTION = {
    "ix": "ix_%(column_0_label)s",
    "uq": "uq_%(table_name)s_%(column_0_N_name)s",
    "ck": "ck_%(table_name)s_%(constraint_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s_%(referred_table_name)s",
}


class Base(DeclarativeBase):
    metadata = sa.MetaData(naming_convention=CONVENTION)
    type_annotation_map = {
        datetime: sa.DateTime(timezone=True),
        dict: sa.JSON().with_variant(postgresql.JSONB(), "postgresql"),
        enum.Enum: sa.Enum(enum.Enum, values_callable=lambda members: [m.value for m in members]),
    }

    id: Mapped[int] = mapped_column(primary_key=True)

    @declared_attr.directive
    def __tablename__(cls):
        return re.sub(r"(?<!^)(?=[A-Z])", "_", cls.__name__).lower() + "s"


class Trimmed(sa.TypeDecorator):
    impl = sa.String
    cache_ok = True


def reference(table, nullable=False, **options):
    return mapped_column(sa.ForeignKey(f"{table}.id", **options), nullable=nullable, index=True)


class Owned:
    @declared_attr
    def farm_id(cls) -> Mapped[int]:
        return reference("farms", ondelete="CASCADE")

    @declared_attr.directive
    def __table_args__(cls):
        return (sa.Index("by_farm_%s" % cls.__tablename__, "farm_id", "id"),)
