package main

import (
	"os"

	"example.com/quarry/store"
	"gorm.io/driver/postgres"
	"gorm.io/gorm"
)

func migrate(db *gorm.DB, tables ...any) {
	for _, table := range tables {
		if err := db.AutoMigrate(table); err != nil {
			panic(err)
		}
	}
}

func main() {
	db, err := gorm.Open(postgres.Open(os.Getenv("DATABASE_URL")))
	if err != nil {
		panic(err)
	}
	if err := db.SetupJoinTable(&store.Crew{}, "Pits", &store.Posting{}); err != nil {
		panic(err)
	}
	tables := append([]any{}, store.Core...)
	tables = append(tables, (*store.Photo)(nil))
	migrate(db, tables...)
	var reading store.Reading
	if err := db.Table("readings_2024").AutoMigrate(&reading); err != nil {
		panic(err)
	}
}
