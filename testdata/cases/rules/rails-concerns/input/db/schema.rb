ActiveRecord::Schema[7.1].define(version: 1) do
  create_table "posts" do |t|
    t.string "title"
    t.boolean "pinned"
    t.integer "score"
    t.string "state"
    t.datetime "published_at"
  end
  create_table "claims" do |t|
    t.integer "status", default: 0
    t.string "kind"
  end
  create_table "visits" do |t|
    t.string "aasm_state"
  end
end
