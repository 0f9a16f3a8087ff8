from pydantic import BaseModel, Field, conint, field_validator, model_validator
from typing import Annotated
class LoanCreate(BaseModel):
    code: Annotated[str, Field(min_length=4, pattern="^a")]
    fee: conint(ge=1, le=10) = 1
    start: date
    end: date | None = None
    @model_validator(mode="after")
    def order(self):
        if self.end < self.start: raise ValueError("x")
        return self
    @field_validator("code")
    @classmethod
    def up(cls, v):
        assert v.isupper(), "upper"
        return v
