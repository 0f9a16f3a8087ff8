import sqlalchemy as sa
from alembic import op

revision = "left"
down_revision = "root"
weave = sa.Enum("plain", "twill", name="weave")


def upgrade():
    weave.create(op.get_bind())
    op.add_column("bolt", sa.Column("weave", weave, server_default="plain", nullable=False, index=True))
    op.create_index("bolt_recent", "bolt", [sa.text("created DESC")], postgresql_where=sa.text("loom_id IS NOT NULL"))
