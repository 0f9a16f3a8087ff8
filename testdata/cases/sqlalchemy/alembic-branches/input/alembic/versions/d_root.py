import sqlalchemy as sa
from alembic import op

revision = "root"
down_revision = None


def common():
    return [sa.Column("id", sa.Integer, primary_key=True), sa.Column("created", sa.DateTime, server_default=sa.func.now())]


def upgrade():
    op.create_table("loom", *common(), sa.Column("name", sa.String(20)))
    op.create_table("bolt", *common(), sa.Column("loom_id", sa.Integer, sa.ForeignKey("loom.id")))
