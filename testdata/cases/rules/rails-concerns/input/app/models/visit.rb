class Visit < ApplicationRecord
  include AASM
  include Visit::Rebooking
  aasm do
    state :booked, initial: true
    state :seen
    event :see do
      transitions from: :booked, to: :seen do
        guard { paid? }
      end
    end
  end
end
