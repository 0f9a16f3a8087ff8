class ExtendShelves < ActiveRecord::Migration[7.1]
  def change
    create_table :trolleys
    change_table :shelves do |t|
      t.references :trolley, foreign_key: true
      t.integer :width, :depth
      t.rename :label, :title
    end
    add_index :shelves, :title, unique: true
    change_column_null :shelves, :title, true
    reversible do |direction|
      direction.up { execute "ALTER TABLE rooms ADD COLUMN floor integer" }
      direction.down { execute "ALTER TABLE rooms DROP COLUMN floor" }
    end
    rename_table :rooms, :halls
  end
end
