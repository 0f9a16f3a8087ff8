module Post::Publishing
  extend ActiveSupport::Concern
  included do
    include AASM
    aasm column: :state do
      state :draft, initial: true
      state :published, :archived
      event :publish, guards: [:ready?] do
        transitions from: :draft, to: :published
      end
      event(:archive) { transitions from: %i[draft published], to: :archived, unless: :pinned? }
    end
  end
end
