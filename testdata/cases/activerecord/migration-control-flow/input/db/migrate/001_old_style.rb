class OldStyle < ActiveRecord::Migration[4.2]
  def self.up
    create_table :media_albums do |t|
      t.column :title, :string, :limit => 40, :null => false
      t.references :label
      t.timestamps
    end
    create_table(:media_tracks, :primary_key => :track_no) { |t| t.integer :seconds, :limit => 2, :default => 0 }
    create_table :people
  end

  def self.down
    drop_table :media_albums
  end
end
