package extractors

import (
	"erkb/extractors/activerecord"
	"erkb/extractors/django"
	"erkb/extractors/gorm"
	"erkb/extractors/orm"
	"erkb/extractors/prisma"
	"erkb/extractors/sequelize"
	"erkb/extractors/source"
	"erkb/extractors/sqlalchemy"
	"erkb/extractors/typeorm"
)

var ormExtractors = append([]source.Extractor{prisma.Extractor},
	orm.Extractors(typeorm.Reader, sequelize.Reader, django.Reader, sqlalchemy.Reader, gorm.Reader, activerecord.Reader)...)
