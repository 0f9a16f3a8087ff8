package store

import (
	"github.com/go-gormigrate/gormigrate/v2"
	"gorm.io/gorm"
)

var migrations = []*gormigrate.Migration{{
	ID: "1",
	Migrate: func(tx *gorm.DB) error {
		type Guest struct {
			ID       uint
			Nick     string `gorm:"index:by_nick"`
			Fax      string `gorm:"index"`
			Postcode string `gorm:"index:by_postcode"`
		}
		type Draft struct{ ID uint }
		type Stay struct{ ID uint }
		return tx.AutoMigrate(&Guest{}, &Draft{}, &Stay{})
	},
	Rollback: func(tx *gorm.DB) error { return tx.Migrator().DropTable("guests") },
}, {
	ID: "2",
	Migrate: func(tx *gorm.DB) error {
		type Guest struct{ Age int }
		m := tx.Migrator()
		m.AddColumn(&Guest{}, "Age")
		m.DropColumn(&Guest{}, "Fax")
		m.RenameColumn("guests", "nick", "name")
		m.DropIndex(&Guest{}, "by_postcode")
		m.RenameTable("stays", "bookings")
		return m.DropTable("drafts")
	},
}}
