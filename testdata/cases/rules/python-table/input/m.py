import enum
from sqlalchemy import Column, Integer, Enum, String
from sqlalchemy.orm import declarative_base, validates
Base = declarative_base()
class Phase(enum.Enum):
    A = 1
    B = 2
    C = 3
TRANSITIONS = {Phase.A: {Phase.B}, Phase.B: {Phase.C}, Phase.C: set()}
class Run(Base):
    __tablename__ = "runs"
    id = Column(Integer, primary_key=True)
    email = Column(String(5))
    phase = Column(Enum(Phase), default=Phase.A)
    @validates("email")
    def validate_email(self, key, address):
        if "@" not in address:
            raise ValueError("bad")
        return address
    def move(self, to):
        if to not in TRANSITIONS[self.phase]:
            raise ValueError()
        self.phase = to
    def reset(self):
        if self.phase is Phase.C and self.id:
            self.phase = Phase.A
