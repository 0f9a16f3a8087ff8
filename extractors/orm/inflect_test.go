package orm

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestRailsInflections(t *testing.T) {
	for pair := range strings.FieldsSeq("order:orders Person:People sales_person:sales_people category:categories day:days " +
		"status:statuses address:addresses box:boxes half:halves knife:knives datum:data analysis:analyses sheep:sheep " +
		"quiz:quizzes index:indices movie:movies news:news bus:buses child:children database:databases archive:archives") {
		one, many, _ := strings.Cut(pair, ":")
		assert.Equal(t, many, RailsInflections.Plural(one))
		assert.Equal(t, many, RailsInflections.Plural(many))
		assert.Equal(t, one, RailsInflections.Singular(many))
	}
}

func TestCases(t *testing.T) {
	for name, want := range map[string]string{"APIKey": "api_key", "OAuth2Token": "o_auth2_token", "userID": "user_id", "Été": "été", "": ""} {
		assert.Equal(t, want, SnakeCase(name))
	}
	assert.Equal(t, "UserGroupId", CamelCase("User_group id"))
	assert.Equal(t, "OrderItem", PascalCase("order_item"))
}
