package m
func (s *Svc) Finish(task *Task) error {
	if err := s.mustBeDoing(task); err != nil { return err }
	finish(task)
	return nil
}
func (s *Svc) mustBeDoing(t *Task) error {
	if t.Status != TaskDoing { return ErrNo }
	return nil
}
func finish(t *Task) { t.Status = TaskDone }
func (s TaskStatus) IsOver() bool { return s == TaskDone }
func Reopen(task *Task) {
	if task.Status.IsOver() {
		task.Status = TaskTodo
	}
}
