const typeDefs = gql`
  type Branch { id: ID! rooms: RoomConnection }
  type RoomConnection { edges: [RoomEdge] }
  type RoomEdge { node: Room }
  type Room { id: ID! }
  extend type Room { seats: Int! }
`;
app.get('/api/v1/fines/:id', (req, res) => res.json({ data: { id: fine.id, cents: 50, isPaid: false } }));
app.get('/health', (req, res) => res.json({ status: 'ok', uptime: 1 }));
