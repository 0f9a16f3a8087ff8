class LoopsAndGuards < ActiveRecord::Migration[6.1]
  COUNTERS = { plays: :bigint, skips: :integer }.freeze

  class Album < ActiveRecord::Base
    self.table_name = "media_albums"
  end

  def change
    %w[albums tracks].each do |kind|
      COUNTERS.each { |name, type| add_counter "media_#{kind}", name, type: type }
    end
    add_column :people, :name, :string unless column_exists?(:people, :name)
    add_column :people, :never, :string if table_exists?(:ghosts)
    create_join_table :media_albums, :media_tracks, column_options: { index: true }
    add_reference :media_albums, :person, foreign_key: true, index: { unique: true }
    reversible do |direction|
      direction.up do
        execute <<~SQL
          CREATE INDEX people_lower_name ON people (lower(name));
          ALTER TABLE people ADD COLUMN born date NOT NULL
        SQL
      end
      direction.down { drop_table :people }
    end
    Album.find_each { |album| album.update!(plays: 0) }
  end

  private

  def add_counter(table, name, type:)
    add_column table, name, type, null: false, default: 0
  end
end
