class Visit < ApplicationRecord
  module Rebooking
    def rebook
      update(aasm_state: :booked) if seen?
    end
  end
end
