class Renames < ActiveRecord::Migration[6.1]
  def up
    rename_column :media_albums, :person_id, :artist_id
    rename_table :media_albums, :records
    remove_foreign_key :records, :people
    add_foreign_key :records, :people, column: :artist_id, on_delete: :nullify
    change_table :media_tracks, bulk: true do |t|
      t.remove :plays, :skips
      t.change_default :seconds, from: 0, to: nil
      t.decimal :price, precision: 5, scale: 2, default: "0.99"
      t.references :source, polymorphic: true, type: :uuid
      t.string :moods, array: true, default: []
    end
    add_check_constraint :media_tracks, "seconds > 0"
    add_index :media_tracks, %i[price seconds], order: { price: :desc }, where: "price > 0"
  end
end
