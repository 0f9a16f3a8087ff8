package suggest

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestNearest(t *testing.T) {
	names := []string{"Orders", "OrderItems", "Customers", "Id", "Borders"}
	assert.Equal(t, []string{"Orders", "Borders"}, Nearest("Order", names, 3))
	assert.Equal(t, []string{"Orders"}, Nearest("Odrers", names, 1))
	assert.Equal(t, []string{"OrderItems"}, Nearest("order_item", names, 3))
	assert.Empty(t, Nearest("Invoices", names, 3))
	assert.Empty(t, Nearest("x", names, 3))
}
