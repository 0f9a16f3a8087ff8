class Post < ApplicationRecord
  include Publishing
  validates :title, presence: true, length: { in: 3..80 }, uniqueness: { case_sensitive: false }
  validates :pinned, inclusion: { in: [true, false] }
  validates :score, numericality: { in: 1..5, only_integer: true }, allow_nil: true
  validates :published_at, presence: true, if: -> { state == "published" }
  with_options if: :pinned? do |o|
    o.validates :score, presence: true
  end
  validate :sane
  def sane
    return if score.nil?
    errors.add(:score, "odd") if pinned && score < 3
  end
end
