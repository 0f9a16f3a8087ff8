module Workflows
  module Reviewable
    def self.included(base)
      base.validates :kind, presence: true
      base.class_eval do
        validates :kind, length: { maximum: 4 }
      end
    end
    def approve
      return false unless open?
      self[:status] = :approved
    end
  end
end
