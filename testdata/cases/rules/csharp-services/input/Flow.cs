using Stateless;
namespace Shop;
public class ParcelFlow {
    public ParcelFlow(Parcel p) {
        var m = new StateMachine<ParcelPhase, Trigger>(() => p.Phase, s => p.Phase = s);
        m.Configure(ParcelPhase.New).Permit(Trigger.Pack, ParcelPhase.Packed).Ignore(Trigger.Ship);
        var packed = m.Configure(ParcelPhase.Packed);
        packed.PermitIf(Trigger.Ship, ParcelPhase.Shipped, () => p.Id > 0, "has id");
        m.Configure(ParcelPhase.Shipped).PermitDynamic(Trigger.Lose, () => ParcelPhase.Lost);
    }
}
