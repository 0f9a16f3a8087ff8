class AddNotes < ActiveRecord::Migration[7.1]
  def up
    add_column :shelves, :notes, :text
  end

  def down
    remove_column :shelves, :notes
  end
end
