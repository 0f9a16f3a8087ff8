package store

import "github.com/jinzhu/gorm"

type Author struct {
	ID   uint
	Name string
}

type Book struct {
	ID       uint
	AuthorID uint
	Title    string
}

func Reset(db *gorm.DB) {
	db.DropTableIfExists(&Book{}, &Author{})
	db.AutoMigrate(&Author{}, &Book{})
	db.Model(&Book{}).AddForeignKey("author_id", "authors(id)", "CASCADE", "RESTRICT")
	db.Model(&Book{}).AddUniqueIndex("one_title", "author_id", "title")
	db.Table("authors").AddIndex("by_name", "name")
}
