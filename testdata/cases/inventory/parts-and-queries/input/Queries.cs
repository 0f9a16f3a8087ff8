using Microsoft.EntityFrameworkCore;

public interface ILets { DbSet<Flat> Flats { get; } }

public class Store<T>(DbSet<T> set) where T : class
{
    public T Get(int id) => set.Find(id);
}

public class Listings(ILets lets)
{
    public async Task<List<Listing>> Vacant(string town, decimal mostRent, DateTime availableFrom, CancellationToken cancellationToken)
    {
        var listings = await lets.Flats.AsNoTracking()
            .Where(flat => flat.Address.Town == town && flat.Rent <= mostRent && flat.AvailableFrom <= availableFrom && !flat.IsLet)
            .Where(flat => flat.Landlord.IsVerified && flat.Photographs.Any(photograph => photograph.IsApproved))
            .OrderBy(flat => flat.Rent).ThenByDescending(flat => flat.ListedOn).ThenBy(flat => flat.Address.Street)
            .Select(flat => new Listing { Id = flat.Id, Street = flat.Address.Street, Rent = flat.Rent, Rooms = flat.Rooms.Count })
            .Select(listing => new Listing { Id = listing.Id, Street = listing.Street, Rent = listing.Rent * 12, Rooms = listing.Rooms })
            .ToListAsync(cancellationToken);
        return listings;
    }

    public IEnumerable<int> Ids(IQueryable<Flat> flats) =>
        from flat in flats
        select flat.Id;
}
