ActiveRecord::Schema[7.1].define(version: 1) do
  create_table "vans" do |t|
    t.string "state"
    t.string "plate"
    t.boolean "insured"
    t.date "hired_on"
    t.date "due_on"
    t.integer "wash_status"
  end
end
