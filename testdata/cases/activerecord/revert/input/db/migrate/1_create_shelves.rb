class CreateShelves < ActiveRecord::Migration[7.1]
  def change
    create_table :rooms
    create_table :shelves do |t|
      t.string :label, null: false
    end
  end
end
