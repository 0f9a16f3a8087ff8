class AlreadyThere < ActiveRecord::Migration[6.1]
  def change
    reversible { |direction| direction.up { return if connection.table_exists?(:people) } }
    create_table(:people) { |t| t.string :never }
  end
end
