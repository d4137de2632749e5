package JAVA.lang.reflect;

public class ReflectAccess {}
