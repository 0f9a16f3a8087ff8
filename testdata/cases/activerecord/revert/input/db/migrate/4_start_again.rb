require_relative "2_extend_shelves"
require_relative "3_add_notes"

class StartAgain < ActiveRecord::Migration[7.1]
  def change
    revert AddNotes
    revert ExtendShelves
    revert do
      remove_index :shelves, column: :room_id
      remove_reference :shelves, :room, foreign_key: true, index: false
      drop_table(:ladders) { |t| t.integer :rungs }
      revert { add_column :rooms, :name, :string }
    end
  end
end
