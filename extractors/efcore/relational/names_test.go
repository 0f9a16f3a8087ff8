package relational

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestSnakeCase(t *testing.T) {
	for name, want := range map[string]string{
		"OrderLine": "order_line", "SMTPHost": "smtp_host", "UserID": "user_id", "Line1Text": "line1text",
		"IX_Orders_UserId": "ix_orders_user_id", "Unit Price": "unit_price", "_secret": "_secret", "": "",
	} {
		assert.Equal(t, want, SnakeCase(name), name)
	}
}

func TestClassicPlural(t *testing.T) {
	for name, want := range map[string]string{
		"Order": "Orders", "Category": "Categories", "Day": "Days", "Address": "Addresses", "Box": "Boxes",
		"Person": "People", "ContactPerson": "ContactPersons", "Salesman": "Salesmen", "OrderStatus": "OrderStatus",
		"UserInfo": "UserInfoes", "Photo": "Photos", "Analysis": "Analyses", "Table1": "Table1", "tbl_User": "tbl_User",
	} {
		assert.Equal(t, want, classicPlural(name), name)
	}
}
