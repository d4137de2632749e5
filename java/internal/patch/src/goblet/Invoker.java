package goblet;

/** The runtime writes a subclass for each method that is called by reflection. */
public abstract class Invoker {
    public abstract Object call(Object receiver, Object[] arguments);
}
