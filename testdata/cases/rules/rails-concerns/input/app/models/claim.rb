class Claim < ApplicationRecord
  include Workflows::Reviewable
  enum :status, { open: 0, approved: 1, denied: 2 }
  KINDS = %w[a b].freeze
  validates_inclusion_of :kind, in: KINDS
  def deny
    case status
    when "open" then denied!
    end
  end
  def reopen
    raise "no" unless status.in?(%w[denied])
    update_column(:status, :open)
  end
end
