package m
import "gorm.io/gorm"
type TaskStatus int
const (
	TaskTodo TaskStatus = iota + 1
	TaskDoing
	TaskDone
)
type Task struct {
	gorm.Model
	Title string `validate:"required,min=3,max=50"`
	Hours int `validate:"gte=0,ltfield=Limit"`
	Limit int `binding:"required_if=Status 2"`
	Mail *string `validate:"omitempty,email"`
	Status TaskStatus
}
func (t *Task) Validate() error {
	switch {
	case t.Title == "x":
		return errors.New("no x")
	case t.Status == TaskDone && t.Hours == 0:
		return errors.New("hours")
	}
	return nil
}
func (t *Task) Start() error {
	switch t.Status {
	case TaskTodo:
	default:
		return ErrNo
	}
	t.Status = TaskDoing
	return nil
}
