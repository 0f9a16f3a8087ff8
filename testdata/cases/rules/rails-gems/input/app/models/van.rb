class Van < ApplicationRecord
  enum wash_status: [:dirty, :clean], _prefix: :wash
  validates :plate, presence: true, length: { in: 5..8 }, if: :insured?
  validates :insured, inclusion: { in: [true, false] }
  validate :due_after_hire

  state_machine :state, initial: :parked do
    event :hire do
      transition parked: :hired, if: :insured?
    end
    event :scrap do
      transition all - [:hired, :scrapped] => :scrapped
    end
  end

  def wash
    return unless wash_dirty?
    wash_clean!
  end

  private

  def due_after_hire
    errors.add(:due_on, "is before #{hired_on} today") if due_on < hired_on
  end
end
