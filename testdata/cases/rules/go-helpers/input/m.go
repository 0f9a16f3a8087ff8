package m
import ("gorm.io/gorm"; "errors")
type State int
const (
	Idle State = iota
	Busy
	Gone
)
var transitions = map[State][]State{Idle: {Busy}, Busy: {Idle}}
type Node struct {
	gorm.Model
	State State
	Lo, Hi int `validate:"gte=0"`
}
func (n *Node) ensure(s State) error { if n.State != s { return errors.New("no") }; return nil }
func (n *Node) Kill() error {
	if err := n.ensure(Idle); err != nil {
		return err
	}
	n.State = Gone
	return nil
}
func (n Node) Validate() error {
	if n.Lo > n.Hi { return errors.New("order") }
	return nil
}
