package store

import (
	"database/sql"
	"database/sql/driver"
	"time"

	orm "gorm.io/gorm"
)

var Core = []any{&Pit{}, &Crew{}, &Bench{}, &Blast{}}

type Stone string

type Shape map[string]int

func (Shape) GormDataType() string         { return "jsonb" }
func (Shape) Value() (driver.Value, error) { return "{}", nil }
func (*Shape) Scan(any) error              { return nil }

type Audit struct {
	By string `gorm:"index:,composite:audit"`
	At int64  `gorm:"autoCreateTime;index:,composite:audit,sort:desc"`
}

type Pit struct {
	orm.Model
	Stone     Stone   `gorm:"size:20;default:granite;check:stone <> ''"`
	DepthM    float64 `gorm:"precision:6;scale:1"`
	Outline   Shape
	Opened    sql.NullTime
	IPv4Addr  string
	OAuth2Key []byte
	Audit     Audit   `gorm:"embedded;embeddedPrefix:audit_"`
	Photos    []Photo `gorm:"polymorphic:Subject"`
}

type Crew struct {
	Code        string `gorm:"primaryKey;size:8"`
	Pits        []Pit  `gorm:"many2many:postings"`
	Rank        uint8  `gorm:"index:ix_rank,where:rank > 0"`
	Manager     *Crew
	ManagerCode *string
}

type Posting struct {
	CrewCode string `gorm:"primaryKey;size:8"`
	PitID    uint   `gorm:"primaryKey"`
	Since    time.Time
}

type Bench struct {
	PitID uint  `gorm:"primaryKey;autoIncrement:false"`
	Level int16 `gorm:"primaryKey"`
	Pit   Pit
}

type Blast struct {
	ID         int32
	BenchPitID uint
	BenchLevel int16
	Bench      Bench         `gorm:"foreignKey:BenchPitID,BenchLevel;references:PitID,Level;constraint:OnDelete:CASCADE"`
	Fuse       time.Duration `gorm:"type:bigint not null"`
}

type Photo struct {
	ID          uint
	SubjectID   uint
	SubjectType string
}

type Reading struct {
	Decibels float32
}

type BlastRequest struct {
	ID   uint `gorm:"primaryKey"`
	Note string
}
